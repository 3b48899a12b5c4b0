(define (problem small-2)
  (:domain courier)
  (:objects p1 p2 - parcel t1 t2 t3 - town)
  (:init (van-at t1) (van-empty)
    (road t2 t1) (road t1 t2) (road t3 t1) (road t1 t3)
    (at p1 t1) (at p2 t1))
  (:goal (and
    (at p1 t3) (at p2 t3))))
