; A lift takes each passenger from one floor to another.
(define (domain miconic)
  (:requirements :strips :typing)
  (:types passenger floor)
  (:predicates
    (origin ?who - passenger ?floor - floor)
    (destin ?who - passenger ?floor - floor)
    (above ?upper ?lower - floor)
    (boarded ?who - passenger)
    (served ?who - passenger)
    (lift_at ?floor - floor))

  (:action board
    :parameters (?who - passenger ?floor - floor)
    :precondition (and (origin ?who ?floor) (lift_at ?floor))
    :effect (boarded ?who))

  (:action depart
    :parameters (?who - passenger ?floor - floor)
    :precondition (and (boarded ?who) (destin ?who ?floor) (lift_at ?floor))
    :effect (and (not (boarded ?who)) (served ?who)))

  (:action up
    :parameters (?here ?next - floor)
    :precondition (and (lift_at ?here) (above ?next ?here))
    :effect (and (not (lift_at ?here)) (lift_at ?next)))

  (:action down
    :parameters (?here ?next - floor)
    :precondition (and (lift_at ?here) (above ?here ?next))
    :effect (and (not (lift_at ?here)) (lift_at ?next))))
