; Each train is labelled once, from what its cars look like. Those that go east
; are the ones with a car that is both short and closed.
(define (domain michalski_trains)
  (:requirements :strips :typing :negative-preconditions)
  (:types train car shape inumber)
  (:predicates
    (eastbound ?train - train)
    (westbound ?train - train)
    (has_car ?train - train ?car - car)
    (open ?car - car)
    (closed ?car - car)
    (short ?car - car)
    (long ?car - car)
    (double ?car - car)
    (jagged ?car - car)
    (c_shape ?car - car ?outline - shape)
    (in_front_1 ?train - train ?first - car)
    (in_front_n ?ahead ?behind - car)
    (load ?car - car ?cargo - shape ?count - inumber)
    (wheels ?car - car ?count - inumber)
    (greater ?more ?less - inumber))

  (:action set_eastbound
    :parameters (?train - train)
    :precondition (and (not (eastbound ?train)) (not (westbound ?train)))
    :effect (eastbound ?train))

  (:action set_westbound
    :parameters (?train - train)
    :precondition (and (not (eastbound ?train)) (not (westbound ?train)))
    :effect (westbound ?train)))
