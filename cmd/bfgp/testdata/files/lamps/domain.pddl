(define (domain lamps)
  (:types lamp)
  (:predicates (lit ?l - lamp) (broken ?l - lamp))
  (:functions (clock) (total-cost))
  (:action Light
    :parameters (?l - lamp)
    :precondition (not (broken ?l))
    :effect (and (lit ?l) (increase (total-cost) 3)))
  (:action wait :effect (increase (clock) 1)))
