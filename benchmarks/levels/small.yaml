format: 1
name: Small
random: {width: 11, height: 11}
