## Compartir un momento

share = Compartir
share-moment = Compartir
share-private = Esta partida es privada, así que no tiene enlace.
share-replay-text = Mira este momento en Snake
share-replay-file = Guardar la repetición
clip-save = Guardar como GIF
clip-save-last = Guardar el último tramo
clip-empty = Aún no se ha movido nada.
clip-stretch = Tramo
clip-before = { $seconds } s antes
clip-after = { $seconds } s después
clip-title = Guardando un GIF
clip-drawing = Dibujando
link-replay-title = Repetición
link-replay-gone = Esta repetición es privada, o el servidor ya no la tiene.
