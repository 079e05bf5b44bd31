## The end

game-over = Fin de la partida
you-win = ¡Has ganado!
draw = Empate
wins-game = ¡Gana { $name }!
wins-round = { $name } gana la ronda
rounds-won =
    { $count ->
        [one] { $count } ronda
       *[other] { $count } rondas
    }
points =
    { $count ->
        [one] { $count } punto
       *[other] { $count } puntos
    }
par-explained = Par (mínimo de pasos)
new-best = ¡Nuevo récord!
not-saved = Tu resultado aún no está guardado: el servidor no puede guardar ahora.
saved-again = Las puntuaciones vuelven a guardarse.
will-not-rank = Esta partida no clasifica: { $reason }.
did-not-rank = Sin clasificar: { $reason }.
unranked-changed = sus ajustes no son los del modo
unranked-assisted = un bot condujo por ti
unranked-company = este modo solo cuenta si se juega a solas
unranked-few-rivals = muy pocos rivales
unranked-helped = has tenido ayuda con este reparto
unranked-unknown = las reglas del servidor la excluyen
play-again = Jugar otra vez
your-score = Tus puntos
more-players = y { $count } más
rematch = Revancha
to-lobby = Cambiar el juego
