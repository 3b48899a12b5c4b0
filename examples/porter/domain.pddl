; A robot carries parcels. Each move uses a unit of charge, and some rooms are locked.
(define (domain porter)
  (:requirements :typing :negative-preconditions :numeric-fluents)
  (:types room key parcel)
  (:predicates (at ?r - room) (door ?a ?b - room) (locked ?r - room) (charger ?r - room)
    (opens ?k - key ?r - room) (lies ?k - key ?r - room) (has ?k - key)
    (in ?p - parcel ?r - room) (carrying ?p - parcel))
  (:functions (battery) (capacity))
  (:action move
    :parameters (?from ?to - room)
    :precondition (and (at ?from) (door ?from ?to) (not (locked ?to)) (>= (battery) 1))
    :effect (and (not (at ?from)) (at ?to) (decrease (battery) 1)))
  (:action recharge
    :parameters (?r - room)
    :precondition (and (at ?r) (charger ?r))
    :effect (assign (battery) (capacity)))
  (:action take
    :parameters (?k - key ?r - room)
    :precondition (and (at ?r) (lies ?k ?r))
    :effect (and (not (lies ?k ?r)) (has ?k)))
  (:action unlock
    :parameters (?k - key ?from ?to - room)
    :precondition (and (at ?from) (door ?from ?to) (has ?k) (opens ?k ?to))
    :effect (not (locked ?to)))
  (:action pick
    :parameters (?p - parcel ?r - room)
    :precondition (and (at ?r) (in ?p ?r))
    :effect (and (not (in ?p ?r)) (carrying ?p)))
  (:action drop
    :parameters (?p - parcel ?r - room)
    :precondition (and (at ?r) (carrying ?p))
    :effect (and (not (carrying ?p)) (in ?p ?r))))
