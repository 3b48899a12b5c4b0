(define (problem small-4)
  (:domain courier)
  (:objects p1 p2 p3 - parcel t1 t2 t3 t4 t5 - town)
  (:init (van-at t3) (van-empty)
    (road t2 t1) (road t1 t2) (road t3 t1) (road t1 t3) (road t4 t3) (road t3 t4)
    (road t5 t3) (road t3 t5)
    (at p1 t3) (at p2 t2) (at p3 t2))
  (:goal (and
    (at p1 t4) (at p2 t4) (at p3 t1))))
