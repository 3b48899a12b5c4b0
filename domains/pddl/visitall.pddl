; An agent starts in a corner of a grid and must step on every cell.
(define (domain visitall)
  (:requirements :strips :typing :negative-preconditions)
  (:types row column)
  (:predicates
    (visited ?r - row ?c - column)
    (at_row ?r - row)
    (at_column ?c - column)
    (adjacent_rows ?lower ?upper - row)
    (adjacent_columns ?left ?right - column))

  (:action move_up
    :parameters (?here ?next - row ?along - column)
    :precondition (and (at_row ?here) (at_column ?along)
                       (adjacent_rows ?here ?next) (not (at_row ?next)))
    :effect (and (at_row ?next) (not (at_row ?here)) (visited ?next ?along)))

  (:action move_down
    :parameters (?here ?next - row ?along - column)
    :precondition (and (at_row ?here) (at_column ?along)
                       (adjacent_rows ?next ?here) (not (at_row ?next)))
    :effect (and (at_row ?next) (not (at_row ?here)) (visited ?next ?along)))

  (:action move_right
    :parameters (?here ?next - column ?along - row)
    :precondition (and (at_column ?here) (at_row ?along)
                       (adjacent_columns ?here ?next) (not (at_column ?next)))
    :effect (and (at_column ?next) (not (at_column ?here)) (visited ?along ?next)))

  (:action move_left
    :parameters (?here ?next - column ?along - row)
    :precondition (and (at_column ?here) (at_row ?along)
                       (adjacent_columns ?next ?here) (not (at_column ?next)))
    :effect (and (at_column ?next) (not (at_column ?here)) (visited ?along ?next))))
