"""What does the number mean?"""

from rootmean.ui.lessons.navigation import current_place, show_heading, show_lesson_menu, show_part

place = current_place()

show_lesson_menu(place)
show_heading(place)
show_part(place)
