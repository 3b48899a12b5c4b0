; No charge lasts from one end to the other, and the shortcut has no key.
(define (problem wings) (:domain porter)
  (:objects w4 w3 w2 w1 hall e1 e2 e3 e4 archive shortcut - room
    iron - key files map - parcel)
  (:init (at hall) (charger w3) (charger hall) (charger e3) (= (battery) 6) (= (capacity) 6)
    (locked shortcut) (locked archive) (opens iron archive) (lies iron w4)
    (in files w4) (in map archive)
    (door w4 w3) (door w3 w4) (door w3 w2) (door w2 w3)
    (door w2 w1) (door w1 w2) (door w1 hall) (door hall w1)
    (door hall e1) (door e1 hall) (door e1 e2) (door e2 e1)
    (door e2 e3) (door e3 e2) (door e3 e4) (door e4 e3)
    (door e4 archive) (door archive e4)
    (door w2 shortcut) (door shortcut w2) (door shortcut e2) (door e2 shortcut))
  (:goal (and (in files archive) (in map w1))))
