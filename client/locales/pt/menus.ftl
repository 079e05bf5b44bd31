## Menus

language-name = Português
play = Jogar
play-detail = neste aparelho
online = Online
online-detail = entre numa sala
host = Hospedar
host-detail = nesta rede
records = Recordes e replays
settings = Configurações
quit = Sair
main-menu = Menu principal
back = Voltar
title-hint = Setas movem · Enter escolhe · Esc volta
on = Ligado
off = Desligado
optional = opcional
loading = Carregando...
name = Nome
player = Jogador
player-number = Jogador { $number }
name-note = Os outros jogadores verão este nome. Você pode mudá-lo depois.
name-ideas = Lontra Falcão Texugo Lince Garça Panda Tatu Bisão Coala Tucano Anta Morsa Lêmure Alce Corvo Onça
