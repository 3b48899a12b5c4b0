(define (domain hanoi)
  (:requirements :typing)
  (:types disc peg - support)
  (:predicates (on ?d - disc ?s - support) (clear ?s - support) (fits ?d - disc ?s - support))
  (:action move
    :parameters (?d - disc ?from ?to - support)
    :precondition (and (on ?d ?from) (clear ?d) (clear ?to) (fits ?d ?to))
    :effect (and (not (on ?d ?from)) (clear ?from) (on ?d ?to) (not (clear ?to)))))
