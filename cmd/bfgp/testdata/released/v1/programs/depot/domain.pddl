; A van delivers parcels. No problem has a crate, which gives programs an empty type.
(define (domain depot)
  (:requirements :typing :negative-preconditions :numeric-fluents)
  (:types parcel town crate)
  (:constants base - town)
  (:predicates (van-at ?t - town) (road ?from ?to - town) (at ?p - parcel ?t - town) (aboard ?p - parcel) (van-empty))
  (:functions (weight ?p - parcel))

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
    :effect (and (at ?p ?t) (van-empty) (not (aboard ?p))))

  ; These change nothing and always apply, so a plan shows where a program's pointers were.
  (:action note :parameters (?p - parcel))
  (:action honk! :parameters ())
  (:action clear :parameters (?t - town))
  (:action next :parameters (?t - town)))
