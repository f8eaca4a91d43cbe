"""What the parts say to each other, as frozen values: inputs, commands, replies, events and the state."""
