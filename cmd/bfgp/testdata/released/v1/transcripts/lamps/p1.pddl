(define (problem two) (:domain night-lamps) (:objects hall desk - lamp) (:init) (:goal (and (lit hall) (lit desk))))
