## The end

game-over = Fim de jogo
you-win = Você venceu!
draw = Empate
wins-game = { $name } venceu!
wins-round = { $name } leva a rodada
rounds-won =
    { $count ->
        [1] { $count } rodada
       *[other] { $count } rodadas
    }
points =
    { $count ->
        [1] { $count } ponto
       *[other] { $count } pontos
    }
par-explained = Par (mínimo de passos)
new-best = Novo recorde!
not-saved = Seu resultado ainda não foi salvo: o servidor não consegue salvar agora.
saved-again = As pontuações voltaram a ser salvas.
will-not-rank = Este jogo não entra no ranking: { $reason }.
did-not-rank = Fora do ranking: { $reason }.
unranked-changed = os ajustes não são os do modo
unranked-assisted = um bot guiou por você
unranked-company = este modo só conta quando jogado sozinho
unranked-few-rivals = poucos rivais
unranked-helped = você teve ajuda com este tabuleiro
unranked-unknown = as regras do servidor o deixam de fora
play-again = Jogar de novo
your-score = Seus pontos
more-players = e mais { $count }
rematch = Revanche
to-lobby = Mudar o jogo
