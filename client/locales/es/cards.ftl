## Choosing what to play

alone = A solas
together = En compañía
custom-game = Partida a medida
custom-game-about = Elige modo, mapa y velocidad, añade bots o comparte este dispositivo con amigos.
play-online = En línea
play-online-about = Entra en una sala de un servidor, o crea una e invita a tus amigos.
card-custom = Mapas, ritmo, bots
card-online = Con gente de lejos
card-daily = Cada día un tablero
card-classic = Come y crece
card-endless = Nunca se detiene
card-puzzle = Piensa y mueve
card-levels = Doce niveles
card-pocket = Lento, luego rápido
card-arena = Entra y sal
card-survival = La última viva
card-teams = Dos bandos
card-trail = La cola se queda
card-crowd = Hasta 64 serpientes
card-hunt = Acelera y embosca
card-cup = Otro juego por ronda
