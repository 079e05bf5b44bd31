## Finding a room

address = Servidor ou link
address-example = digite ou cole com Ctrl+V
address-note = Cole o convite de um amigo, ou digite o endereço de um servidor e aperte Enter. Para abrir o seu próprio, volte e escolha Hospedar.
address-example-touch = digite ou cole
address-note-page = Cole o convite de um amigo ou digite o endereço de um servidor. Para jogar sozinho não é preciso servidor.
code-for-address = Isso parece um código de sala. Digite primeiro o endereço do servidor, ou cole o convite inteiro.
password = Senha
quick-play = Jogo rápido
quick-play-detail = uma arena pública
create-room = Criar uma sala
create-room-detail = e convidar amigos
join-code = Entrar com código
code-example = cinco letras
role = Entrar como
watcher = Espectador
public-rooms = Salas públicas
no-rooms = Nenhuma agora. O jogo rápido abre uma.
recent-servers = Servidores recentes
join = Entrar
watch = Assistir
bad-address = Isso não é um endereço. Tente host, host:porta ou um link de convite.
server-switched = Esse convite é de outro servidor. Agora você está em { $server }.
invite-elsewhere = Esse convite é de outro servidor, { $server }. Abra-o na barra de endereços.
bad-port = A porta deve ser um número de 1 a 65535.
bad-code = O código da sala tem cinco consoantes, como KXMPT.
