(define (problem street) (:domain post)
  (:objects a b c - stop)
  (:init (at office) (next office a) (next a b) (next b c) (waiting a) (waiting c) (= (delivered) 0))
  (:goal (and (served a) (served c) (not (waiting c)) (= (delivered) 2))))
