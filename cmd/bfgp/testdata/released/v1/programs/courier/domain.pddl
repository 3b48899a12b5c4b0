; A van delivers parcels along roads, one parcel at a time.
(define (domain courier)
  (:requirements :strips :typing)
  (:types parcel town)
  (:predicates (van-at ?t - town) (road ?from ?to - town) (at ?p - parcel ?t - town) (aboard ?p - parcel) (van-empty))

  (:action drive
    :parameters (?from ?to - town)
    :precondition (and (van-at ?from) (road ?from ?to))
    :effect (and (not (van-at ?from)) (van-at ?to)))

  (:action collect
    :parameters (?p - parcel ?t - town)
    :precondition (and (van-at ?t) (at ?p ?t) (van-empty))
    :effect (and (aboard ?p) (not (at ?p ?t)) (not (van-empty))))

  (:action deliver
    :parameters (?p - parcel ?t - town)
    :precondition (and (van-at ?t) (aboard ?p))
    :effect (and (at ?p ?t) (van-empty) (not (aboard ?p)))))
