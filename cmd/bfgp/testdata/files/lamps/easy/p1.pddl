(define (problem one) (:domain lamps)
  (:objects Desk - lamp)
  (:init (= (clock) 0))
  (:goal (and (lit desk))))
