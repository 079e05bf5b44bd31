## Help with a puzzle

strip-undo = Desfazer
strip-retry = Repetir
strip-route = Rota
undo-move = Desfazer a jogada
retry-deal = Repetir este tabuleiro
show-route = Ver a rota do par
choose-deal = Escolher tabuleiro
deal-number = N.º { $number }
deal-note = Um quebra-cabeça mostra seu número ao terminar, e quem o digitar terá o mesmo. Um tabuleiro escolhido não entra no ranking.
this-deal = Tabuleiro
deal-field = Número
deal-it = Jogar
bad-deal = Digite um número de 0 a { $most }.
