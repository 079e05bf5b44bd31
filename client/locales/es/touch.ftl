## Touch screens, the camera and the invite

steering = Control
steering-swipe = Deslizar
steering-pad = Cruceta
steering-thumbs = Dos pulgares
vibration = Vibración
steer-touch-pad = Toca la cruceta o desliza el dedo
steer-touch-thumbs = Toca la mitad izquierda o derecha para girar
steer-touch-shared = El jugador 1 usa la pantalla. Los demás necesitan un mando o un teclado.
turn-left = Girar a la izquierda
turn-right = Girar a la derecha
game-menu = Menú
view = Vista
view-whole = Todo el tablero
view-follow = De cerca
follow-previous = Seguir a la serpiente anterior
follow-next = Seguir a la serpiente siguiente
replay-pause = Pausa
replay-step-back = Un paso atrás
replay-step-on = Un paso adelante
invite-friends = Invitar amigos
share-invite = Compartir la invitación
share-text = Juega a Snake conmigo en la sala { $code }
show-code = Mostrar el código QR
scan-to-join = Escanea el código para entrar con el móvil.
scan-note = Tus amigos entran apuntando la cámara del móvil al código.
