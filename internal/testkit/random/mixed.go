package random

// Mixed is a domain with every feature that an action can have, and few enough
// states that a random instance can be searched to the end.
const Mixed = `(define (domain mixed) (:types box key - thing room) (:constants hall - room)
 (:predicates (at ?t - thing ?r - room) (door ?a ?b - room ?k - key) (twin ?a ?b - thing) (held ?t - thing) (lit ?r - room) (alarm))
 (:functions (charge) (toll ?r - room) (total-cost))
 (:action shove :parameters (?b - box ?from ?to - room ?k - key)
  :precondition (and (at ?b ?from) (door ?from ?to ?k) (held ?k) (not (alarm)))
  :effect (and (not (at ?b ?from)) (at ?b ?to) (increase (total-cost) 3)))
 (:action take :parameters (?t - thing)
  :precondition (and (at ?t hall) (or (twin ?t ?t) (exists (?r - room) (and (lit ?r) (not (= ?r hall))))))
  :effect (and (not (at ?t hall)) (held ?t) (increase (total-cost) 1)))
 (:action swap :parameters (?a ?b - thing)
  :precondition (and (twin ?a ?a) (twin ?b ?a) (held ?a) (not (= ?a ?b)))
  :effect (and (not (held ?a)) (held ?b) (increase (total-cost) 2)))
 (:action flash :parameters (?r - room)
  :precondition (and (>= (charge) 0) (< (toll ?r) 2) (forall (?k - key) (imply (door ?r ?r ?k) (held ?k))))
  :effect (and (decrease (charge) 1) (lit ?r) (increase (total-cost) 2)
   (forall (?b - box) (when (at ?b ?r) (and (alarm) (not (held ?b)))))))
 (:action reset :precondition (alarm) :effect (and (not (alarm)) (not (lit hall)) (assign (charge) (toll hall)) (increase (total-cost) 1))))`
