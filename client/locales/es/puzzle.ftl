## Help with a puzzle

strip-undo = Deshacer
strip-retry = Repetir
strip-route = Ruta
undo-move = Deshacer la jugada
retry-deal = Repetir este reparto
show-route = Ver la ruta del par
choose-deal = Elegir reparto
deal-number = N.º { $number }
deal-note = Un puzle muestra su número al terminar, y quien lo escriba tendrá el mismo. Un reparto elegido no puntúa.
this-deal = Reparto
deal-field = Número
deal-it = Repartir
bad-deal = Escribe un número del 0 al { $most }.
