(define (problem small-3)
  (:domain courier)
  (:objects p1 p2 - parcel t1 t2 t3 t4 - town)
  (:init (van-at t2) (van-empty)
    (road t2 t1) (road t1 t2) (road t3 t1) (road t1 t3) (road t4 t3) (road t3 t4)
    (at p1 t3) (at p2 t3))
  (:goal (and
    (at p1 t1) (at p2 t2))))
