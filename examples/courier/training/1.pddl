(define (problem small-1)
  (:domain courier)
  (:objects p1 - parcel t1 t2 t3 - town)
  (:init (van-at t3) (van-empty)
    (road t2 t1) (road t1 t2) (road t3 t2) (road t2 t3)
    (at p1 t1))
  (:goal (and
    (at p1 t3))))
