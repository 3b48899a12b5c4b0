(define (problem two) (:domain lamps)
  (:objects Desk Hall - lamp)
  (:init (= (clock) 0))
  (:goal (and (lit desk) (lit hall))))
