## The connection

connecting = Conectando...
cannot-join = Não foi possível entrar
disconnected = Desconectado
retry = Tentar de novo
server-failed = O servidor do jogo não iniciou: { $cause }
failed-name = Esse nome não foi encontrado. Confira a grafia.
failed-listening = Nada atende nesse endereço. O servidor está ligado e a porta está certa?
failed-answer = Esse endereço não respondeu. Pode haver um firewall no caminho.
failed-try-tls = { $cause } Se os links dele começam com https, digite { $address }
failed-not-snake = Algo respondeu, mas não é um servidor de Snake.
failed-proxy = Um proxy na frente do servidor não repassa WebSockets.
failed-version = O servidor usa outra versão do protocolo ({ $version }).
failed-insecure = Não foi possível criar uma conexão segura: { $cause }
failed-garbled = O servidor enviou algo ilegível: { $cause }
failed-lost = A conexão caiu.
refused-done = O servidor encerrou a conexão.
refused-malformed = O servidor não entendeu este jogo: { $detail }
refused-too-large = Uma mensagem era grande demais para o servidor.
refused-too-fast = Tentativas demais. Espere um pouco.
refused-too-slow = A conexão ficou muito atrasada.
refused-password = Este servidor exige senha.
refused-wrong-password = Essa senha está errada.
refused-no-such-room = Nenhuma sala tem esse código. Talvez tenha fechado.
refused-room-full = A sala está cheia.
refused-server-full = O servidor está cheio. Tente mais tarde.
refused-expired = Você ficou fora por tempo demais e perdeu o lugar.
refused-replaced = O seu lugar foi assumido por outra janela.
refused-kicked = Você foi removido da sala.
refused-banned = O anfitrião baniu este endereço.
refused-shutdown = O anfitrião parou o servidor.
room-closed = O anfitrião fechou a sala.
refused-fault = A sala terminou por uma falha do servidor.
refused-bad-setup = Não dá para jogar com essas opções: { $detail }
refused-not-yours = Só o dono da sala pode fazer isso.
refused-not-found = O servidor não pôde fornecer isso: { $detail }
refused-unavailable = Este servidor não consegue ler suas pontuações e replays no momento.
ping = { $ms } ms
poor-link = Conexão ruim
reconnecting = A conexão caiu. Reconectando...
resumed = Reconectado. A cobra é sua de novo.
resumed-dead = Reconectado. Sua cobra morreu enquanto você estava fora.
reconnected = Reconectado.
server-restarting = O servidor está reiniciando. Seu lugar está guardado.
announcement = Do servidor: { $text }
waiting-for-others = Esperando os outros voltarem...
held-title = Voltar ao seu jogo?
held-online = Você estava em { $mode }, na sala { $code } de { $server }.
held-solo = Você deixou um jogo de { $mode } por terminar.
held-elsewhere = Talvez ainda esteja aberto em outra aba, que o perderia.
continue-here = Continuar aqui
give-up-place = Desistir
join-as-another = Entrar como outro jogador
continue = Continuar
rejoined = Reconectado. Seu jogo recomeça.
restarted = A sala fechou nesse meio-tempo, então o jogo recomeça.
link-figures =
    Ping: { $ping } ms
    Adiantamento: { $lead } ms
    Variação: { $jitter } ms
    Curvas atrasadas: { $late } de { $turns }
    Ressincronizações: { $resyncs }
    Recebido: { $received } bytes
    Enviado: { $sent } bytes
play-in-place = Jogar neste aparelho
playing-in-place = Nenhum servidor responde, então a partida e a pontuação ficam neste aparelho.
