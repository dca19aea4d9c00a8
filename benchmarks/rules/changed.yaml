format: 1
fuse: 1.5s
chain_reactions: false
flames_through_bricks: true
players_block: true
