; One hand takes towers of blocks apart until every block is on the table.
(define (domain blocks_ontable)
  (:requirements :strips)
  (:predicates (on ?upper ?lower) (ontable ?block) (clear ?block) (handempty) (holding ?block))

  (:action pick_up
    :parameters (?block)
    :precondition (and (handempty) (clear ?block) (ontable ?block))
    :effect (and (not (handempty)) (not (clear ?block)) (not (ontable ?block)) (holding ?block)))

  (:action put_down
    :parameters (?block)
    :precondition (holding ?block)
    :effect (and (not (holding ?block)) (handempty) (clear ?block) (ontable ?block)))

  (:action stack
    :parameters (?upper ?lower)
    :precondition (and (holding ?upper) (clear ?lower))
    :effect (and (not (holding ?upper)) (not (clear ?lower))
                 (handempty) (clear ?upper) (on ?upper ?lower)))

  (:action unstack
    :parameters (?upper ?lower)
    :precondition (and (handempty) (clear ?upper) (on ?upper ?lower))
    :effect (and (not (handempty)) (not (clear ?upper)) (not (on ?upper ?lower))
                 (holding ?upper) (clear ?lower))))
