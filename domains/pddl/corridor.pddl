; An agent walks along a line of places to the one marked goal_at.
(define (domain corridor)
  (:requirements :strips :negative-preconditions)
  (:predicates (at ?place) (adjacent ?left ?right) (goal_at ?place))

  (:action move_right
    :parameters (?here ?next)
    :precondition (and (at ?here) (adjacent ?here ?next) (not (at ?next)))
    :effect (and (at ?next) (not (at ?here))))

  (:action move_left
    :parameters (?here ?next)
    :precondition (and (at ?here) (adjacent ?next ?here) (not (at ?next)))
    :effect (and (at ?next) (not (at ?here)))))
