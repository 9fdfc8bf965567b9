extends Panel
## A title over some buttons. The game is paused while it shows.

@onready var title: Label = $Title
@onready var buttons: Control = $Buttons


func _unhandled_input(event: InputEvent) -> void:
	if visible and event.is_action_pressed("ui_cancel") and (buttons.get_child(0) as Button).text == "Resume":
		accept_event()
		close()


## `choices` has a Callable for each button's text.
func ask(question: String, choices: Dictionary) -> void:
	title.text = question
	for button in buttons.get_children():
		buttons.remove_child(button)
		button.queue_free()
	for text: String in choices:
		var button := Button.new()
		button.text = text
		button.position.y = 46 * buttons.get_child_count()
		button.size = Vector2(buttons.size.x, 40)
		button.pressed.connect(_on_pressed.bind(choices[text]))
		buttons.add_child(button)
	size.y = buttons.position.y + 46 * choices.size() + 14
	show()
	(buttons.get_child(0) as Button).grab_focus()
	get_tree().paused = true


func close() -> void:
	hide()
	get_tree().paused = false


func _on_pressed(choice: Callable) -> void:
	close()
	choice.call()
