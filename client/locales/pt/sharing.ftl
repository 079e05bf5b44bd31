## Compartilhar um momento

share = Enviar
share-moment = Compartilhar
share-private = Esta partida é privada, então não tem link.
share-replay-text = Veja este momento no Snake
share-replay-file = Salvar o replay inteiro
clip-save = Salvar como GIF
clip-save-last = Salvar o último trecho
clip-empty = Nada se moveu ainda.
clip-stretch = Trecho
clip-before = { $seconds } s antes
clip-after = { $seconds } s depois
clip-title = Salvando um GIF
clip-drawing = Desenhando
link-replay-title = Replay
link-replay-gone = Este replay é privado, ou o servidor não o tem mais.
