; Every cell holds 1. Cell i must come to hold 0 exactly when i is composite.
(define (domain sieve_of_erathostenes)
  (:requirements :strips :numeric-fluents)
  (:functions (vector ?cell))

  (:action set_no_prime
    :parameters (?cell)
    :effect (assign (vector ?cell) 0)))
