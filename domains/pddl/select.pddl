; The cell with the smallest number must be selected, and no other.
(define (domain select)
  (:requirements :strips :negative-preconditions :numeric-fluents)
  (:predicates (selected ?cell))
  (:functions (vector ?cell))

  (:action select
    :parameters (?cell)
    :precondition (not (selected ?cell))
    :effect (selected ?cell)))
