; The key to the vault is itself locked away, and the battery is nearly flat.
(define (problem vault) (:domain porter)
  (:objects dock hall lobby stairs vault study kitchen - room
    brass steel - key gold tea - parcel)
  (:init (at hall) (charger dock) (= (battery) 2) (= (capacity) 10)
    (locked vault) (opens steel vault) (lies steel study)
    (locked study) (opens brass study) (lies brass kitchen)
    (in gold vault) (in tea kitchen)
    (door dock hall) (door hall dock) (door hall lobby) (door lobby hall)
    (door lobby stairs) (door stairs lobby) (door stairs vault) (door vault stairs)
    (door hall study) (door study hall)
    (door lobby kitchen) (door kitchen lobby))
  (:goal (and (in gold lobby) (in tea study))))
