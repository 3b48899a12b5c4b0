(define (problem small-5)
  (:domain courier)
  (:objects p1 p2 p3 p4 - parcel t1 t2 t3 t4 t5 - town)
  (:init (van-at t1) (van-empty)
    (road t2 t1) (road t1 t2) (road t3 t2) (road t2 t3) (road t4 t3) (road t3 t4)
    (road t5 t2) (road t2 t5)
    (at p1 t2) (at p2 t2) (at p3 t4) (at p4 t3))
  (:goal (and
    (at p1 t4) (at p2 t1) (at p3 t3) (at p4 t4))))
