deck: {mat_beast: 8}
