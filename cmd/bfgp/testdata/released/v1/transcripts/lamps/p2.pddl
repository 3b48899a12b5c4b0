(define (problem three) (:domain night-lamps) (:objects hall desk porch - lamp) (:init) (:goal (and (lit hall) (lit desk) (lit porch))))
