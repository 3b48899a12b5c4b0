; Satellites take images of directions in given modes. A satellite powers one
; instrument at a time, which must be calibrated after it is switched on.
(define (domain satellite)
  (:requirements :strips :typing)
  (:types satellite direction instrument mode)
  (:predicates
    (on_board ?camera - instrument ?craft - satellite)
    (supports ?camera - instrument ?mode - mode)
    (pointing ?craft - satellite ?way - direction)
    (power_avail ?craft - satellite)
    (power_on ?camera - instrument)
    (calibrated ?camera - instrument)
    (have_image ?way - direction ?mode - mode)
    (calibration_target ?camera - instrument ?way - direction))

  (:action turn_to
    :parameters (?craft - satellite ?new ?old - direction)
    :precondition (pointing ?craft ?old)
    :effect (and (not (pointing ?craft ?old)) (pointing ?craft ?new)))

  (:action switch_on
    :parameters (?camera - instrument ?craft - satellite)
    :precondition (and (power_avail ?craft) (on_board ?camera ?craft))
    :effect (and (not (power_avail ?craft)) (not (calibrated ?camera)) (power_on ?camera)))

  (:action switch_off
    :parameters (?camera - instrument ?craft - satellite)
    :precondition (and (power_on ?camera) (on_board ?camera ?craft))
    :effect (and (not (power_on ?camera)) (power_avail ?craft)))

  (:action calibrate
    :parameters (?craft - satellite ?camera - instrument ?way - direction)
    :precondition (and (power_on ?camera) (on_board ?camera ?craft)
                       (pointing ?craft ?way) (calibration_target ?camera ?way))
    :effect (calibrated ?camera))

  (:action take_image
    :parameters (?craft - satellite ?way - direction ?camera - instrument ?mode - mode)
    :precondition (and (power_on ?camera) (calibrated ?camera) (on_board ?camera ?craft)
                       (pointing ?craft ?way) (supports ?camera ?mode))
    :effect (have_image ?way ?mode)))
