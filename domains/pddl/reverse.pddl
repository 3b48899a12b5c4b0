; The numbers in the cells must end in the opposite order.
(define (domain reverse)
  (:requirements :strips :numeric-fluents)
  (:functions (vector ?cell))

  (:action swap
    :parameters (?one ?other)
    :effect (and (assign (vector ?one) (vector ?other))
                 (assign (vector ?other) (vector ?one)))))
