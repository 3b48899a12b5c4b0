; The key to the office lies the other way.
(define (problem office) (:domain porter)
  (:objects store hall lobby office - room
    brass - key letter - parcel)
  (:init (at hall) (charger hall) (= (battery) 8) (= (capacity) 8)
    (locked office) (opens brass office) (lies brass store) (in letter lobby)
    (door store hall) (door hall store) (door hall lobby) (door lobby hall)
    (door lobby office) (door office lobby))
  (:goal (and (in letter office))))
