; The counter must end as the number of cells that hold the target.
(define (domain find)
  (:requirements :strips :numeric-fluents)
  (:functions (vector ?cell) (counter) (target))

  (:action accumulate
    :parameters (?cell)
    :precondition (= (vector ?cell) (target))
    :effect (increase (counter) 1)))
