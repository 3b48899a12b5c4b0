; Cell i holds i and must come to hold 0 + 1 + ... + i.
(define (domain triangular_sum)
  (:requirements :strips :numeric-fluents)
  (:functions (vector ?cell))

  (:action vector_add
    :parameters (?cell ?addend)
    :effect (increase (vector ?cell) (vector ?addend)))

  (:action vector_inc
    :parameters (?cell)
    :effect (increase (vector ?cell) 1))

  (:action vector_dec
    :parameters (?cell)
    :precondition (>= (vector ?cell) 1)
    :effect (decrease (vector ?cell) 1)))
