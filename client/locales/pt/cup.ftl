## The cup, the podium and the lobby's options

option-rounds = Rodadas
rounds-automatic = Automático
rounds-about = Cerca de { $count }
rounds-first-to = Vence com { $count }
option-items = Itens
items-of-mode = Os do modo
option-order = Ordem
order-list = A da lista
order-vote = Por votação
playlist = Lista da copa
playlist-change = Mudar a lista
playlist-note = Depois da última rodada a lista recomeça, até alguém vencer.
playlist-add = Adicionar uma rodada
playlist-remove = Remover a última
playlist-reset = Voltar à lista padrão
leg-on-map = { $mode } ({ $map })
leg-survival = Dure mais que os outros enquanto as paredes se fecham.
leg-trail = Nenhuma cauda se move. Cerque os outros.
leg-hunt = Você pode acelerar, e de frente vence a mais longa.
leg-arena = As bordas dão a volta, e há itens.
cup-progress = Após a rodada { $round } · Vence com { $target } pontos
gain-with-kills =
    { $kills ->
        [one] { $kills } abate · +{ $gain }
       *[other] { $kills } abates · +{ $gain }
    }
next-in = Próxima rodada em { $seconds } s
vote-in = Vote na próxima rodada: { $seconds } s
votes-with-yours = { $count } (você)
match-point-yours = Match point para você!
match-point-one = Match point para { $name }!
match-point-two = Match point para { $first } e { $second }!
match-point-many = Match point para { $count } jogadores!
title-earned = { $feat }: { $name }
feat-most-kills = Mais abates ({ $value })
feat-longest-snake = Cobra mais longa ({ $value })
feat-closest-escape = Fuga mais apertada
