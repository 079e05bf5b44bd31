## Choosing what to play

alone = A sós
together = Em grupo
custom-game = Jogo à sua medida
custom-game-about = Escolha modo, mapa e velocidade, junte bots ou divida este aparelho com amigos.
play-online = Online
play-online-about = Entre numa sala de um servidor, ou crie uma e convide seus amigos.
card-custom = Mapas, ritmo, bots
card-online = Com gente de longe
card-daily = Um tabuleiro por dia
card-classic = Coma e cresça
card-endless = Nunca para
card-puzzle = Pense e mova
card-levels = Doze níveis
card-pocket = Lento, depois rápido
card-arena = Entre e saia
card-survival = A última viva
card-teams = Dois lados
card-trail = A cauda fica
card-crowd = Até 64 cobras
card-hunt = Acelere e embosque
card-cup = Outro jogo por rodada
