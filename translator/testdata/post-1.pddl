(define (problem two-towns)
  (:domain post)
  (:objects Red - van p1 p2 - parcel Ely - town)
  (:init (at Red depot) (at p1 depot) (at p2 Ely) ; p2 is there already
         (road depot Ely)
         (= (fuel Red) 3) (= (distance depot Ely) 7) (= (total-cost) 0))
  (:goal (and (at p1 Ely) (not (in p2 Red)) (= (fuel Red) 2)
              (forall (?t - town) (not (closed ?t)))))
  (:metric minimize (total-cost)))
