; The towers of Hanoi. They need recursion, so no list of blocks solves them.
(define (domain towers)
  (:predicates (fits ?disc ?base) (on ?disc ?base) (bare ?x))
  (:action shift :parameters (?disc ?from ?to)
    :precondition (and (fits ?disc ?to) (on ?disc ?from) (bare ?disc) (bare ?to))
    :effect (and (on ?disc ?to) (bare ?from) (not (on ?disc ?from)) (not (bare ?to)))))
