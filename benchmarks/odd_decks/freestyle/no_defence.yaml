deck: {defense: 0}
