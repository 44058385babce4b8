from .room.widget import show as show
