(define (problem three) (:domain lamps)
  (:objects Desk Hall Attic - lamp)
  (:init (= (clock) 0))
  (:goal (and (lit desk) (lit hall) (lit attic))))
