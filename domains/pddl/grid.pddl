; An agent walks across a grid to the marked row and column.
(define (domain grid)
  (:requirements :strips :typing :negative-preconditions)
  (:types row column)
  (:predicates
    (at_row ?r - row)
    (at_column ?c - column)
    (adjacent_rows ?lower ?upper - row)
    (adjacent_columns ?left ?right - column)
    (goal_row ?r - row)
    (goal_column ?c - column))

  (:action move_up
    :parameters (?here ?next - row)
    :precondition (and (at_row ?here) (adjacent_rows ?here ?next) (not (at_row ?next)))
    :effect (and (at_row ?next) (not (at_row ?here))))

  (:action move_down
    :parameters (?here ?next - row)
    :precondition (and (at_row ?here) (adjacent_rows ?next ?here) (not (at_row ?next)))
    :effect (and (at_row ?next) (not (at_row ?here))))

  (:action move_right
    :parameters (?here ?next - column)
    :precondition (and (at_column ?here) (adjacent_columns ?here ?next) (not (at_column ?next)))
    :effect (and (at_column ?next) (not (at_column ?here))))

  (:action move_left
    :parameters (?here ?next - column)
    :precondition (and (at_column ?here) (adjacent_columns ?next ?here) (not (at_column ?next)))
    :effect (and (at_column ?next) (not (at_column ?here)))))
