## The daily game, and ghosts

daily-play = Jogar o de hoje
daily-left = faltam { $hours } h { $minutes } min
daily-best = Seu melhor de hoje
daily-place = Sua posição
daily-empty = Ninguém pontuou ainda hoje.
daily-unranked = Neste aparelho é o mesmo jogo, mas sem ranking. Um servidor em que você já jogou online tem uma lista para cada dia.
list-today = Melhores de hoje
place-of = { $place } de { $count }
streak = Sequência
days =
    { $count ->
        [0] { $count } dias
        [one] { $count } dia
       *[other] { $count } dias
    }
share-result = Compartilhar
share-daily = Snake diário { $date }
share-place = posição { $place } de { $count }
share-streak = { $count } dias seguidos
line-copied = Copiado: { $line }
race-your-best = Supere sua marca
race-note = Escolha uma pontuação com triângulo para correr contra o fantasma dela.
on-choosing = Ao escolher
choosing-watches = Assistir
choosing-races = Competir
ghost = Fantasma
ghost-own = Sua marca
ghost-score = Fantasma: { $name }
no-ghost = O replay desse jogo não está guardado, então ele não tem fantasma.
device-stands-in = Este aparelho substitui { $server }. { $cause }
server-too-old = Esse servidor é antigo demais para isto.
