; A man walks a one-way path, with spanners along it and loose nuts at its end.
; A spanner tightens one nut and is then spent.
(define (domain spanner)
  (:requirements :strips :typing)
  (:types location man nut spanner)
  (:predicates
    (atm ?man - man ?place - location)
    (ats ?tool - spanner ?place - location)
    (atn ?nut - nut ?place - location)
    (carrying ?man - man ?tool - spanner)
    (usable ?tool - spanner)
    (link ?here ?next - location)
    (tightened ?nut - nut)
    (loose ?nut - nut))

  (:action walk
    :parameters (?here ?next - location ?man - man)
    :precondition (and (atm ?man ?here) (link ?here ?next))
    :effect (and (not (atm ?man ?here)) (atm ?man ?next)))

  (:action pickup_spanner
    :parameters (?place - location ?tool - spanner ?man - man)
    :precondition (and (ats ?tool ?place) (atm ?man ?place))
    :effect (and (not (ats ?tool ?place)) (carrying ?man ?tool)))

  (:action tighten_nut
    :parameters (?place - location ?tool - spanner ?man - man ?nut - nut)
    :precondition (and (loose ?nut) (atn ?nut ?place) (atm ?man ?place)
                       (usable ?tool) (carrying ?man ?tool))
    :effect (and (not (loose ?nut)) (not (usable ?tool)) (tightened ?nut))))
