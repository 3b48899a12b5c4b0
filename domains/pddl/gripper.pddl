; A robot with two grippers carries every ball from one room to the other.
(define (domain gripper)
  (:requirements :strips :typing)
  (:types room gripper ball)
  (:predicates
    (at_robby ?room - room)
    (at ?ball - ball ?room - room)
    (free ?hand - gripper)
    (carry ?ball - ball ?hand - gripper))

  (:action move
    :parameters (?here ?next - room)
    :precondition (at_robby ?here)
    :effect (and (not (at_robby ?here)) (at_robby ?next)))

  (:action pick
    :parameters (?ball - ball ?room - room ?hand - gripper)
    :precondition (and (at_robby ?room) (at ?ball ?room) (free ?hand))
    :effect (and (not (at ?ball ?room)) (not (free ?hand)) (carry ?ball ?hand)))

  (:action drop
    :parameters (?ball - ball ?room - room ?hand - gripper)
    :precondition (and (at_robby ?room) (carry ?ball ?hand))
    :effect (and (not (carry ?ball ?hand)) (free ?hand) (at ?ball ?room))))
