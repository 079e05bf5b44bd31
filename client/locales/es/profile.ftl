## The player's page, and linking a second device

your-page = Tu página
streak-and-longest = { $count } ahora · { $longest } máx.
all-totals = Partidas: { $games } · Victorias: { $wins } · Puntos: { $points }
plot = Gráfico
plot-title =
    { $count ->
        [one] { $mode }: tu última partida
       *[other] { $mode }: tus últimas { $count } partidas
    }
plot-empty = Aquí verás tus puntuaciones.
your-bests = Tus marcas
best-in-games =
    { $count ->
        [one] { $best }  ·  { $count } partida
       *[other] { $best }  ·  { $count } partidas
    }
recent-games = Partidas recientes
own-rules-played = Reglas propias
link-device = Vincular dispositivo
link-needs-server = Dos dispositivos se vinculan mediante un servidor. Juega antes en uno en línea.
link-first = En el dispositivo con tus marcas
link-second = En el otro dispositivo
link-show = Mostrar un código
link-shown = Escanéalo, o escríbelo en el otro dispositivo para { $server }. Sirve una vez. Quien lo tenga puede jugar como tú allí.
link-code = Código
link-redeem = Usar este código
link-note = Usa solo un código tuyo. Este dispositivo jugará con las marcas del primero en { $server } y recibirá una copia de sus medallas. Sus propias marcas allí quedan apartadas hasta que lo desvincules.
link-wrong = Ese código es incorrecto, ya se usó o ha caducado.
linked = Vinculado. Los dos dispositivos comparten ya sus marcas en este servidor.
unlink = Desvincular este
unlinked = Este dispositivo vuelve a tener sus propias marcas.
