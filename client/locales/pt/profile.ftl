## The player's page, and linking a second device

your-page = Sua página
streak-and-longest = { $count } agora · { $longest } máx.
all-totals = Jogos: { $games } · Vitórias: { $wins } · Pontos: { $points }
plot = Gráfico
plot-title =
    { $count ->
        [one] { $mode }: seu último jogo
       *[other] { $mode }: seus últimos { $count } jogos
    }
plot-empty = Seus pontos vão aparecer aqui.
your-bests = Suas marcas
best-in-games =
    { $count ->
        [one] { $best }  ·  { $count } jogo
       *[other] { $best }  ·  { $count } jogos
    }
recent-games = Jogos recentes
own-rules-played = Regras próprias
link-device = Vincular aparelho
link-needs-server = Dois aparelhos são vinculados por um servidor. Jogue antes em um online.
link-first = No aparelho com suas marcas
link-second = No outro aparelho
link-show = Mostrar um código
link-shown = Escaneie, ou digite no outro aparelho para { $server }. Vale uma vez. Quem o tiver pode jogar como você lá.
link-code = Código
link-redeem = Usar este código
link-note = Use apenas um código seu. Este aparelho passa a jogar com as marcas do primeiro em { $server } e recebe uma cópia das medalhas dele. As marcas próprias ficam guardadas até você desvincular.
link-wrong = Esse código está errado, já foi usado ou expirou.
linked = Vinculado. Os dois aparelhos agora dividem as marcas neste servidor.
unlink = Desvincular este
unlinked = Este aparelho voltou a ter as próprias marcas.
